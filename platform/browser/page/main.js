// What Offstage calls. It runs in an isolated world, which shares the page's DOM and none of its globals.

import { arm, drawn, rest, startWatching } from "./activity.js";
import { reveal } from "./aim.js";
import { answered } from "./answers.js";
import { Refusal } from "./dom.js";
import { fileField, findOption, finishNudge, focus, numberOf, planValue } from "./fields.js";
import { forgetLabels } from "./names.js";
import { selectPhrase } from "./phrase.js";
import { learn, takeDoubts, wantsProbe } from "./probe.js";
import { read, targetOf } from "./read.js";
import { scrollPages } from "./scroll.js";
import { stamp } from "./stamp.js";
import { examine, throughFrame } from "./subject.js";
import { takePasswords } from "./values.js";

/** @type {Record<string, (request: any, again: boolean) => unknown>} */
const operations = {
  read,
  examine,
  throughFrame,
  focus,
  planValue,
  finishNudge,
  findOption,
  numberOf,
  selectPhrase,
  rest,
  drawn,
  answered,
  stamp,
  reveal({ key }) {
    reveal(targetOf(key));
  },
  scroll({ key, axis, pages }) {
    arm();
    return scrollPages(key ? targetOf(key).element : null, axis, pages);
  },
};

/**
 * Answers in JSON text, which crosses the pipe several times faster than an object does.
 * @param {string} operation
 * @param {unknown} request
 * @param {boolean} again
 */
async function call(operation, request, again) {
  let answer;
  forgetLabels();
  try {
    answer = { value: await operations[operation](request, again) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    answer = { refusal: { code: error.code, message: error.message, texts: error.texts } };
  }
  return JSON.stringify({
    ...answer,
    title: document.title,
    passwords: takePasswords(),
    probe: wantsProbe(),
  });
}

Reflect.set(globalThis, "offstage", { call, takeDoubts, learn, fileField });
startWatching();
