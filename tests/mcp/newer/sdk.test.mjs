import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { testSdk } from "../scenario.mjs";

testSdk("the TypeScript SDK 2, stateless,", {
  Stdio: StdioClientTransport,
  Http: StreamableHTTPClientTransport,
  makeClient(onElicit) {
    const client = new Client(
      { name: "test", version: "1" },
      { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: { pin: "2026-07-28" } } },
    );
    client.setRequestHandler("elicitation/create", onElicit);
    return client;
  },
  callTool: (client, params, options) => client.callTool(params, options),
});
