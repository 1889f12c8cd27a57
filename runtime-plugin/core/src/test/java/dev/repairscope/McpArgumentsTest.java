package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.McpClient;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The MCP client's copy of a schema has lost detail, and valid calls must arrive all the same. */
class McpArgumentsTest {
  private static final String SCHEMA =
      """
      {"type": "object", "additionalProperties": false, "properties": {
        "count": {"type": "integer"},
        "labels": {"type": "object", "additionalProperties": {"type": "string"}},
        "env": {"type": "object", "properties": {"HOME": {"type": "string"}}, "additionalProperties": {"type": "string"}},
        "target": {"oneOf": [{"type": "string"}, {"type": "array"}, {"type": "object"}]},
        "action": {"type": "object", "properties": {"kind": {"type": "string"}}, "oneOf": [{"properties": {"x": {}}}, {"properties": {"y": {}}}]},
        "level": {"enum": [1, "max"]},
        "mode": {"anyOf": [{"const": "fast"}, {"type": "null"}]},
        "size": {"allOf": [{"$ref": "#/$defs/size"}]},
        "pair": {"type": "array", "items": [{"type": "string"}, {"type": "number"}]},
        "rows": {"type": "array", "items": {"$ref": "#/$defs/row"}},
        "value": {}},
       "$defs": {"size": {"type": "integer"}, "row": {"type": "object", "additionalProperties": {}}}}
      """;

  private static McpClient client;

  /** A server whose one tool answers with its arguments. */
  static final class Server {
    public static void main(String[] arguments) {
      McpJsonMapper json = McpJsonDefaults.getMapper();
      McpServer.sync(new StdioServerTransportProvider(json))
          .serverInfo("echo", "1")
          .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
          .toolCall(
              McpSchema.Tool.builder().name("store").inputSchema(json, SCHEMA).build(),
              (exchange, call) ->
                  McpSchema.CallToolResult.builder()
                      .addTextContent(new ObjectMapper().valueToTree(call.arguments()).toString())
                      .build())
          .build();
    }
  }

  @BeforeAll
  static void startServer() {
    client = McpTestServer.clientOf(Server.class).build();
  }

  @AfterAll
  static void stopServer() throws Exception {
    client.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`labels`:{`team`:`a`,`value`:`7`}}",
        "{`env`:{`HOME`:`/h`,`home`:`x`,`PATH`:`/bin`}}",
        "{`target`:`a`}",
        "{`target`:`[1`}",
        "{`target`:`{}`}",
        "{`target`:[{`a`:1}]}",
        "{`target`:{`arguments`:{}}}",
        "{`action`:{`kind`:`move`,`x`:1}}",
        "{`level`:1,`mode`:`fast`,`size`:3}",
        "{`pair`:[`a`,1],`rows`:[{`a`:1}],`value`:`null`}"
      })
  void aValidCallArrivesUnchanged(String call) {
    String arguments = call.replace('`', '"');

    assertThat(answerTo(arguments)).isEqualTo(arguments);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      {"count":"2"}                | {"count":2}
      {"labels":"{\\"a\\":\\"b\\"}"} | {"labels":{"a":"b"}}
      {"count":"two"}              | count must be an integer
      {"count":2,"dryRun":true}    | dryRun is not declared
      """)
  void whatTheCopyKeepsIsStillChecked(String arguments, String answer) {
    assertThat(answerTo(arguments)).contains(answer);
  }

  private static String answerTo(String arguments) {
    Rig rig =
        new Rig("defaults: {max-tier: keep}")
            .with(
                service ->
                    service.toolProvider(McpToolProvider.builder().mcpClients(client).build()));
    rig.agent.calls("store", arguments);
    rig.ask("Go");
    return rig.told();
  }
}
