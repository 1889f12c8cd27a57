package dev.repairscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.repairscope.Policy;
import dev.repairscope.PolicyException;
import dev.repairscope.internal.policy.PolicyLoader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PolicySchemaTest {
  private static final ObjectMapper YAML = new YAMLMapper();
  private static final String SHIPPED = ProjectFiles.read("policies/policy.schema.json");
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(SHIPPED);

  @Test
  void theShippedSchemaIsTheOneThatTheKeysGive() {
    assertThat(SHIPPED)
        .as(
            "run: java -jar runtime-plugin/cli/target/repairscope.jar policy schema > policies/policy.schema.json")
        .isEqualTo(PolicySchema.json());
  }

  @Test
  void theShippedPoliciesPassBothAndWarnOfNothing() throws IOException {
    for (String name : List.of("reference", "cautious", "balanced", "thorough")) {
      String yaml = ProjectFiles.read("policies/" + name + ".yaml");

      assertThat(SCHEMA.validate(YAML.readTree(yaml))).as(name).isEmpty();
      assertThat(Policy.parse(yaml).warnings()).as(name).isEmpty();
    }
  }

  @Test
  void theReferenceShowsTheRealDefaults() {
    assertThat(PolicyLoader.parse(ProjectFiles.referencePolicy()).forTool("other", null, null))
        .usingRecursiveComparison()
        .ignoringFields("scope.place")
        .isEqualTo(PolicyLoader.parse("").forTool("other", null, null));
    assertThat(PolicyLoader.parse(ProjectFiles.referencePolicy()).budget())
        .isEqualTo(PolicyLoader.parse("").budget());
  }

  @Test
  void theReferenceAndTheManualShowEveryKey() throws IOException {
    List<String> keys = new ArrayList<>();
    JsonNode definitions = new ObjectMapper().readTree(SHIPPED).get("definitions");
    definitions.forEach(block -> block.get("properties").fieldNames().forEachRemaining(keys::add));

    assertThat(keys).hasSizeGreaterThan(40);
    for (String key : keys) {
      assertThat(ProjectFiles.referencePolicy()).contains(key + ":");
      assertThat(ProjectFiles.read("docs/policy.md") + ProjectFiles.read("docs/failures.md"))
          .containsPattern("[`.]" + Pattern.quote(key) + "[`.]");
    }
  }

  /** Changes one key or value at a time, everywhere in the reference policy. */
  @Test
  void theSchemaAndTheLoaderAgreeOnEachChangeToTheReference() throws IOException {
    JsonNode policy = YAML.readTree(ProjectFiles.referencePolicy());
    List<ObjectNode> blocks = new ArrayList<>();
    collect(policy, blocks);
    JsonNode values =
        YAML.readTree(
            "[null, {}, {wrong: 1}, [[{wrong: 1}]], 'two, ( words', -1, 0, 1, 2000000000, 2.5, 5s, true, none, FULL]");
    int refused = 0;
    for (ObjectNode block : blocks) {
      ObjectNode original = block.deepCopy();
      for (Map.Entry<String, JsonNode> entry : original.properties()) {
        for (JsonNode value : values) {
          block.set(entry.getKey(), value);
          refused += agree(policy, entry.getKey(), value);
        }
        block.remove(entry.getKey());
        refused += agree(policy, entry.getKey(), entry.getValue());
        block.set(entry.getKey().replace('-', '_'), entry.getValue());
        assertThat(SCHEMA.validate(policy)).isEmpty();
        block.remove(entry.getKey().replace('-', '_'));
        block.set(entry.getKey(), entry.getValue());
      }
    }
    assertThat(refused).isGreaterThan(500);
  }

  /** Returns 1 if the loader refused. */
  private static int agree(JsonNode policy, String key, JsonNode value) {
    boolean valid = SCHEMA.validate(policy).isEmpty();
    try {
      PolicyLoader.parse(policy.toString());
      // The loader also reads a number or a boolean as a name, and 0 as a time.
      assertThat(valid || value.isNumber() || value.isBoolean())
          .as("schema allows %s: %s", key, value)
          .isTrue();
      return 0;
    } catch (PolicyException e) {
      boolean beyondSchemas =
          e.getMessage().matches(".*(cannot extend|not a valid pattern|have no value).*");
      assertThat(!valid || beyondSchemas)
          .as("schema refuses what gave %s", e.getMessage())
          .isTrue();
      return 1;
    }
  }

  /** Children come first, since changing a block's key detaches what was under it. */
  private static void collect(JsonNode node, List<ObjectNode> blocks) {
    node.forEach(child -> collect(child, blocks));
    if (node instanceof ObjectNode block) {
      blocks.add(block);
    }
  }
}
