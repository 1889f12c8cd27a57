package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.arguments.Binder;
import dev.repairscope.internal.arguments.ReadOptions;
import dev.repairscope.internal.arguments.Reading;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Sends every value to every type of parameter, through LangChain4j's executor and through us. */
class BinderDifferentialTest {
  private static final String NOT_RUN = "not run";

  private static final List<String> VALUES =
      """
      7
      7.0
      2.5
      1.10
      true
      "7"
      "0755"
      "1.500"
      "0.1234567890123456789012"
      "red"
      " RED "
      "12 apples"
      "123e4567-e89b-12d3-a456-426614174000"
      []
      {}
      [1,"2",null]
      [2.5]
      ["red"]
      [{"a":1}]
      [[1],{"a":[true]},"x"]
      {"a":1,"size":"2"}
      {"value":3}
      {"arguments":{"name":"x"}}
      {"first_name":"Ada","years":36}
      {"first_name":null,"age":"36"}
      "{\\"first_name\\":\\"Ada\\"}"
      [{"first_name":"Ada"},null,{"years":1}]
      {"sku":"a"}
      {"sku":412,"count":"2","price":"1.10","color":"red","state":"in-progress","due":"2027-04-03"}
      {"sku":null,"count":null,"price":null,"color":null}
      {"count":2.5}
      {"color":1}
      {"name":"x"}
      {"name":"x","simulate":false}
      {"name":"x","tenant":"t","version":0,"sum":5}
      {"name":"x","version":2.5}
      {"amount":5,"sum":900}
      {"name":"x","next":{"name":"y","next":null}}
      {"content":"x"}
      {"a":{"content":1},"b":{"content":"2"}}
      {"kind":"circle","radius":"1.5"}
      [{"kind":"box","side":2},{"kind":"circle","color":"red"}]
      {"year":2027,"month":"4","day":3}
      {"hour":9,"minute":0}
      {"hour":"noon","minute":0}
      {"hour":9,"minute":0,"zone":"UTC"}
      {"date":{"year":2027,"month":4,"day":3},"time":{"hour":9,"minute":30}}
      """
          .lines()
          .toList();

  /** What the binder takes only in part, and what the tool gets from us. */
  private static final Map<String, String> LOSSY =
      """
      line {"count":2.5} => not run
      line {"color":1} => not run
      array [2.5] => not run
      counts [2.5] => not run
      order {"name":"x","version":2.5} => not run
      order {"amount":5,"sum":900} => not run
      findOrder {"name":"x","version":2.5} => not run
      findOrder {"amount":5,"sum":900} => not run
      time {"hour":"noon","minute":0} => not run
      time {"hour":9,"minute":0,"zone":"UTC"} => not run
      link "12 apples" => not run
      tree "12 apples" => "12 apples"
      anything "12 apples" => 12 apples
      text 1.10 => 1.10
      text [2.5] => 2.5
      text ["red"] => red
      text {"value":3} => 3
      """
          .lines()
          .map(line -> line.split(" => ", 2))
          .collect(Collectors.toMap(sides -> sides[0], sides -> sides[1]));

  private final TypedTools tools = new TypedTools();

  /** The tools that ignore keys or misread a character have tests of their own below. */
  static Stream<String> toolNames() {
    return Stream.of(TypedTools.class.getDeclaredMethods())
        .filter(method -> method.isAnnotationPresent(Tool.class))
        .map(Method::getName)
        .filter(name -> !List.of("job", "reset", "letter").contains(name))
        .sorted();
  }

  @ParameterizedTest
  @MethodSource("toolNames")
  void whatTheBinderTakesInFullRunsWithTheSameValue(String tool) {
    Rig checked = rig("{max-tier: keep}");
    Rig unchecked = rig("{max-tier: keep, check: false}");
    int compared = 0;
    for (String value : VALUES) {
      String arguments = "{\"v\":" + value + "}";
      String stock = stock(tool, arguments);
      if (stock.equals(NOT_RUN)) {
        continue;
      }
      // A String parameter gets an object or a list as Java prints it.
      boolean isPrinted = tool.equals("text") && "{[".contains(value.substring(0, 1));
      String expected = LOSSY.getOrDefault(tool + " " + value, isPrinted ? NOT_RUN : stock);

      assertThat(ours(checked, tool, arguments)).as(value).isEqualTo(expected);
      if (expected.equals(stock)) {
        assertThat(checked.storedCalls().get(0).arguments()).isEqualTo(arguments);
      }
      assertThat(ours(unchecked, tool, arguments))
          .as(value)
          .isEqualTo(expected.equals(NOT_RUN) ? stock : expected);
      compared++;
    }
    assertThat(compared).isPositive();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      job       | {"v":{"name":"x"}}                           | Job[name=x, dryRun=false]
      job       | {"v":{"name":"x","simulate":false}}          | Job[name=x, dryRun=false]
      job       | {"v":{"name":"x","dry_run":true}}            | Job[name=x, dryRun=true]
      job       | {"v":{"name":"x","preview":true}}            | not run
      job       | {"v":"{\\"preview\\":true}"}                 | not run
      reset     | {}                                           | reset
      reset     | {"dryRun":null}                              | reset
      reset     | {"":""}                                      | reset
      reset     | {"":{},"_":[]}                               | reset
      reset     | {"":"dry run"}                               | not run
      reset     | {"dryRun":""}                                | not run
      whole     | {"v":7,"reason":null}                        | 7
      whole     | {"w":null}                                   | not run
      letter    | {"v":"x"}                                    | x
      letter    | {"v":"7"}                                    | 7
      letter    | {'V':'"'}                                    | "
      letter    | {"v":"\\"x\\""}                              | x
      letter    | {"v":"xy"}                                   | not run
      reset     | {"dryRun":true}                              | not run
      order     | {"v":{"name":"x"},"dryRun":true}             | not run
      findOrder | {"v":{"tenant":"t"},"verbose":true}          | [t, 0, null, 0]
      findOrder | {"v":{"name":"x","tenant":"t","page":2}}     | [t, 0, x, 0]
      findOrder | {"v":{"name":"x","tenant":{"a":1},"page":2}} | not run
      findOrder | {"v":{"customer":"C-1"}}                     | not run
      whole     | {"v":null}                                   | not run
      whole     | {"v":"1e99999999"}                           | not run
      text      | {}                                           | not run
      maybe     | {}                                           | Optional.empty
      words     | {"v":""}                                     | null
      order     | {'arguments':{'V':{'tenant':'t','sum':5}}}   | [t, 0, null, 5]
      line      | {"v":{"SKU":"a","price":"1.10"}}             | Line[sku=a, count=0, price=1.10, color=null, state=null, due=null]
      date      | {"v":"2027-04-03"}                           | 2027-04-03
      link      | {"v":"https://example.org/?a=1"}             | https://example.org/?a=1
      anything  | {"v":"hello"}                                | hello
      anything  | {"v":"[1, 2"}                                | not run
      """)
  void otherCallsAreMendedOrSentBack(String tool, String arguments, String expected) {
    assertThat(ours(rig("{max-tier: keep}"), tool, arguments)).isEqualTo(expected);
  }

  @Test
  void aCallThatRunsAsSentIsTheSameCallAsItsPlainSpelling() {
    Binder binder = (parameter, json) -> json.replace("\"", "");
    ArgumentSchema schema =
        ArgumentSchema.of(
            ArgumentJson.parse("{\"properties\":{\"v\":{\"type\":\"integer\"}}}").orElseThrow(),
            "whole",
            binder);

    Reading reading = schema.read("{\"v\": \"7\"}", new ReadOptions(true, true, false));

    assertThat(reading.text()).isEqualTo("{\"v\": \"7\"}");
    assertThat(reading.tree()).hasToString("{\"v\":7}");
  }

  private Rig rig(String defaults) {
    return new Rig("defaults: " + defaults).with(service -> service.tools(tools));
  }

  private String stock(String tool, String arguments) {
    ToolExecutionRequest request =
        ToolExecutionRequest.builder().name(tool).arguments(arguments).build();
    try {
      new DefaultToolExecutor(tools, request).execute(request, "default");
    } catch (RuntimeException refused) {
      return NOT_RUN;
    }
    return tools.got.remove(0);
  }

  private String ours(Rig rig, String tool, String arguments) {
    rig.memory.clear();
    rig.agent.calls(tool, arguments);
    rig.ask("Go");
    return tools.got.isEmpty() ? NOT_RUN : tools.got.remove(0);
  }
}
