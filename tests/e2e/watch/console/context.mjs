import test from "node:test";
import { eventually, offstage, openConsole, press } from "./fixture.mjs";

test("the preview says that screen context is off, and once it is on describes the window in front", async (t) => {
  const page = await openConsole(t);
  await page.getByRole("link", { name: "Settings" }).click();
  const section = page.getByRole("region", { name: "Screen context" });
  await press(section, "Preview");
  await section.getByText("screen context is off").waitFor();

  await page.getByRole("switch", { name: "Screen context" }).check();
  await eventually(async () => (await offstage("config", "get", "agents.default.screen_context")) === "true");
  await press(section, "Preview");
  await section.getByText(/The person is in .*"Cover"/).waitFor();
});
