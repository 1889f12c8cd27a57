package dev.repairscope.internal.arguments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.internal.Json;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The check against the schemas that LangChain4j really derives from Java types. */
class GeneratedSchemasTest {
  record Folder(String name, List<Folder> children) {}

  sealed interface Payment permits Card, Transfer {}

  record Card(String number, int instalments) implements Payment {}

  record Transfer(String iban) implements Payment {}

  interface Tools {
    @Tool
    void file(Folder root, Map<String, Integer> quotas);

    @Tool
    void pay(Payment payment);

    @Tool
    void meet(LocalDateTime start);
  }

  private static ArgumentSchema schema(String tool) {
    var method =
        Stream.of(Tools.class.getMethods()).filter(m -> m.getName().equals(tool)).findFirst();
    String json = ToolSpecifications.toolSpecificationFrom(method.orElseThrow()).toJson();
    return ArgumentSchema.of(Schemas.json(json).path("parameters"), tool, null);
  }

  private static List<String> faults(Reading reading) {
    return ((Reading.Faulty) reading).faults().stream().map(Fault::message).toList();
  }

  @Test
  void aRecursiveTypeIsMendedAtDepthAndAMapStaysOpen() {
    String raw =
        "{root:{name:'a',children:[{name:'b',children:{Name:7,children:'[]'}}]},quotas:{x:1}}";

    assertThat(schema("file").parameterNames()).containsExactly("root", "quotas");
    assertThat(schema("file").read(raw, Schemas.WRITE).tree())
        .isEqualTo(
            Schemas.json(
                "{root:{name:'a',children:[{name:'b',children:[{name:'7',children:[]}]}]},"
                    + "quotas:{x:1}}"));
  }

  @Test
  void theTagOfASealedTypeSelectsItsAlternative() {
    ArgumentSchema pay = schema("pay");

    assertThat(pay.read("{payment:{type:'card',number:'4',instalments:'3'}}", Schemas.WRITE).tree())
        .isEqualTo(Schemas.json("{payment:{type:'Card',number:'4',instalments:3}}"));
    assertThat(faults(pay.read("{payment:{type:'Transfer'}}", Schemas.WRITE)))
        .containsExactly("payment.iban is required and must be a string");
    assertThat(faults(pay.read("{payment:{iban:'X'}}", Schemas.WRITE)))
        .containsExactly("payment.type must be one of \"Card\", \"Transfer\"");
  }

  @Test
  void isoTextBecomesTheObjectThatLangChain4jReadsBack() {
    Reading reading = schema("meet").read("{\"start\":\"2027-04-03T09:30:15\"}", Schemas.WRITE);

    assertThat(reading).isInstanceOf(Reading.Normalized.class);
    assertThat(Json.fromJson(reading.tree().get("start").toString(), LocalDateTime.class))
        .isEqualTo(LocalDateTime.of(2027, 4, 3, 9, 30, 15));
  }
}
