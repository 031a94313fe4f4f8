// Edits and saves the open file of the editor that is listed, as an MCP host would.
// Arguments: the offstage program, and the text to add.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, addition] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command, args: ["mcp"], env: process.env }));

async function call(name, args) {
  const { content, isError } = await client.callTool({ name, arguments: args });
  if (isError) throw new Error(content[0].text);
  return content;
}

const { tools } = await client.listTools();
const [listing] = await call("list_windows", {});
const windowID = listing.text.match(/window (\S+) "[^"]*letter\.txt/)[1];
const [view] = await call("read_screen_ax", { windowID });
const [, ref, old] = view.text.match(/textbox (e\d+) =("[^"]*")/);
const [filled] = await call("perform", { action: "fill", ref, text: JSON.parse(old) + addition });
const [saved] = await call("perform", { action: "click", role: "menuitem", name: "Save" });
const [, image] = await call("screenshot", {});
await client.close();

console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), filled: filled.text, saved: saved.text, image: image.mimeType }));
