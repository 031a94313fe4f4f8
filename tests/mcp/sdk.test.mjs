import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

import { testSdk } from "./scenario.mjs";

testSdk("the TypeScript SDK 1, with a handshake,", {
  Stdio: StdioClientTransport,
  Http: StreamableHTTPClientTransport,
  makeClient(onElicit) {
    const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
    client.setRequestHandler(ElicitRequestSchema, onElicit);
    return client;
  },
  callTool: (client, params, options) => client.callTool(params, undefined, options),
});
