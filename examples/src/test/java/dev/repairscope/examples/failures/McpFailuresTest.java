package dev.repairscope.examples.failures;

import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.http.StreamableHttpMcpTransport;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.repairscope.FailureKind;
import dev.repairscope.Policy;
import dev.repairscope.RepairEvent.Failed;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.RunReport;
import dev.repairscope.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** LangChain4j's MCP client over HTTP, against a server that answers in the words of real ones. */
class McpFailuresTest {
  private static final String BAD_INPUT =
      "MCP error -32602: Input validation error: Invalid arguments for tool pay: euros must be positive";

  interface Assistant {
    String chat(String request);
  }

  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final List<RunReport> reports = new ArrayList<>();
  private final ScriptedModel repairer = new ScriptedModel().calls("pay", "{`euros`:40}");

  private static String errorResult(String text) {
    return "`result`:{`isError`:true,`content`:[{`type`:`text`,`text`:`" + text + "`}]}";
  }

  /** The first call gets this answer, which is an HTTP status or a JSON-RPC member. */
  private String answer(String request, String first) {
    Matcher id = Pattern.compile("\"id\" *: *(\\d+)").matcher(request);
    if (!id.find()) {
      return Server.reply(202, "");
    }
    String member =
        "`result`:{`protocolVersion`:`2025-11-25`,`capabilities`:{},`content`:[{`type`:`text`,`text`:`paid`}],"
            + "`tools`:[{`name`:`pay`,`inputSchema`:{`type`:`object`,`properties`:{`euros`:{`type`:`integer`}}}}]}";
    if (request.contains("tools/call") && calls.add(request) && calls.size() == 1) {
      if (first.matches("\\d+")) {
        return Server.reply(Integer.parseInt(first), "");
      }
      member = first;
    }
    return Server.reply(200, json("{`jsonrpc`:`2.0`,`id`:" + id.group(1) + "," + member + "}"));
  }

  private RunReport run(String settings, String first) throws Exception {
    try (Server server = new Server(request -> answer(request, first))) {
      McpClient client =
          DefaultMcpClient.builder()
              .transport(StreamableHttpMcpTransport.builder().url(server.uri().toString()).build())
              .build();
      try {
        RepairScope.builder()
            .policy(Policy.parse("tools: {pay: {" + settings + "}}"))
            .repairModel(repairer)
            .listener(
                new RepairListener() {
                  @Override
                  public void onRun(RunReport report) {
                    reports.add(report);
                  }
                })
            .build()
            .aiServices(Assistant.class)
            .chatModel(new ScriptedModel().calls("pay", "{`euros`:-40}"))
            .toolProvider(McpToolProvider.builder().mcpClients(client).build())
            .toolArgumentsErrorHandler(
                (error, context) -> ToolErrorHandlerResult.text(error.getMessage()))
            .build()
            .chat("Pay 40 euros");
      } finally {
        client.close();
      }
    }
    return reports.get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      504                                                                        | TRANSIENT | 1
      401                                                                        | FATAL     | 0
      `error`:{`code`:-32602,`message`:`Invalid structured content: bad euros`}  | ARGUMENTS | 1
      `error`:{`code`:-32603,`message`:`Internal error`}                         | STATE     | 1
      """)
  void aWriteThatTheServerMayHaveDoneIsNotSentAgain(String answer, FailureKind kind, int unknown)
      throws Exception {
    RunReport report = run("effect: write, max-tier: arg", answer);

    assertThat(calls).hasSize(1);
    assertThat(report.events())
        .filteredOn(Failed.class::isInstance)
        .extracting(event -> ((Failed) event).kind())
        .containsExactly(kind);
    assertThat(report.unknownOutcomes()).hasSize(unknown);
  }

  @Test
  void badInputInAnErrorResultReachesArg() throws Exception {
    run("effect: read, max-tier: arg", errorResult(BAD_INPUT));

    assertThat(calls).hasSize(2);
    assertThat(calls.get(1)).contains("\"euros\":40");
  }

  @Test
  void badOutputInAnErrorResultMayFollowTheWork() throws Exception {
    RunReport report =
        run(
            "effect: write, max-tier: arg",
            errorResult("MCP error -32602: Output validation error: euros is missing"));

    assertThat(calls).hasSize(1);
    assertThat(report.unknownOutcomes()).hasSize(1);
  }
}
