// Runs in a frame's isolated world while a person has taken over. It tells of the focused field: a password, or
// the options of a select list that is open. Given an index, it chooses that option; given -1, it only closes
// the list.
/** @param {number | null} choice */
(choice) => {
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  if (field instanceof HTMLInputElement && field.type === "password") return { password: field.value };
  if (!(field instanceof HTMLSelectElement) || !field.matches(":open")) return null;
  const options = [...field.options].filter((option) => !option.matches(":disabled") && !option.hidden);
  if (choice === null) return { options: options.map((option) => option.label) };
  field.blur();
  field.focus();
  if (options[choice] && !options[choice].selected) {
    options[choice].selected = true;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
  return null;
};
