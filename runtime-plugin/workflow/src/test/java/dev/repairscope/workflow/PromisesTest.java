package dev.repairscope.workflow;

import static dev.repairscope.workflow.Rig.CHARGE;
import static dev.repairscope.workflow.Rig.ENOUGH;
import static dev.repairscope.workflow.Rig.GET;
import static dev.repairscope.workflow.Rig.SHIP;
import static dev.repairscope.workflow.Rig.STOCK;
import static dev.repairscope.workflow.Rig.UNLOCK;
import static dev.repairscope.workflow.Rig.replace;
import static dev.repairscope.workflow.Rig.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.AiMessage;
import dev.repairscope.CallingTree;
import dev.repairscope.RepairEvent;
import dev.repairscope.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random faults, under a model that answers with random patches and plans. */
class PromisesTest {
  private static final List<String> POOL =
      List.of(
          GET,
          STOCK,
          ENOUGH,
          CHARGE,
          SHIP,
          UNLOCK,
          STOCK,
          GET,
          CHARGE.replace("${order.total}", "19.99"),
          "{`set`:{`left`:1}}",
          "{`set`:{`order`:{`total`:10}}}",
          "{`repeat`:2,`do`:[" + CHARGE + "]}",
          "{`check`:`true`}");
  private static final String PLAN = steps(GET, STOCK, ENOUGH, CHARGE, STOCK, SHIP);
  private static final Pattern PAUSED = Pattern.compile("(?m)^Step (\\d+) ");

  @Property(tries = 60, seed = "1")
  void noWriteTakesEffectTwiceAndTheReplayIsTheRun(@ForAll long seed) {
    Random random = new Random(seed);
    Rig rig =
        troubled(
            random,
            "defaults: {max-tier: full, may-call: ['*'], grounded: false, full: {attempts: 3, protect-calls: 0}, failures: [{message: Refused, no-effect: true}]}\n"
                + "budget: {repair-calls: 12}\nworkflow: {replans: 2, review: "
                + (random.nextBoolean() ? "on-failure" : "every-call")
                + "}");

    WorkflowResult result = rig.plan();

    for (String write : List.of("charge", "ship")) {
      assertThat(
              calls(result)
                  .filter(node -> node.name().equals(write))
                  .filter(
                      node ->
                          node.status() == CallingTree.Status.SUCCEEDED
                              || node.status() == CallingTree.Status.UNKNOWN))
          .hasSizeLessThan(2);
      assertThat(rig.shop.calls(write))
          .hasSize(
              (int)
                  calls(result)
                      .filter(
                          node ->
                              node.name().equals(write)
                                  && node.status() != CallingTree.Status.WITHHELD)
                      .count());
    }
    assertThat(result.report().events())
        .filteredOn(
            it -> it instanceof RepairEvent.Repaired || it instanceof RepairEvent.Unrepaired)
        .extracting("subject")
        .doesNotHaveDuplicates();
    List<String> ran = List.copyOf(rig.shop.log);
    assertThat(Recording.fromJson(result.recording().toJson()).replay())
        .hasSize(result.report().toolCalls())
        .isEqualTo(result.recording().replay());
    assertThat(rig.shop.log).isEqualTo(ran);
  }

  @Property(tries = 60, seed = "2")
  void withoutMayCallNoPatchChangesAWriteOrFreesItFromItsCheck(@ForAll long seed) {
    Rig rig =
        troubled(new Random(seed), "defaults: {full: {attempts: 3}}\nbudget: {repair-calls: 12}");
    boolean soldOut = seed % 2 == 0;
    if (soldOut) {
      rig.shop.stock.clear();
      rig.shop.stock.add(0);
    }

    rig.plan();

    List<String> effects =
        rig.shop.log.stream().filter(call -> !call.matches("(getOrder|inStock) .*")).toList();
    assertThat(soldOut ? List.<String>of() : List.of("charge A-17 59.97", "ship A-17"))
        .containsAll(effects);
  }

  @Property(tries = 60, seed = "3")
  void noAcceptedPatchAltersAStepOutsideItsRegion(@ForAll long seed) {
    Random random = new Random(seed);
    Rig rig = new Rig("workflow: {widen: false, drafts: 9}\nbudget: {repair-calls: 9}");
    rig.shop.failing("getOrder", Shop.refused());
    List<String> steps = new ArrayList<>(List.of(GET));
    List<String> outside = new ArrayList<>();
    for (int number = 2; number < 7; number++) {
      boolean usesTheOrder = random.nextBoolean();
      steps.add(
          "{`call`:`inStock`,`args`:{`sku`:`"
              + (usesTheOrder ? "${order.id}" : "outside" + number)
              + "`}}");
      outside.addAll(usesTheOrder ? List.of() : List.of("inStock outside" + number));
    }
    rig.model.always(
        request -> AiMessage.from(ScriptedModel.json(replace(1 + random.nextInt(7), GET))));

    WorkflowResult result = rig.run(steps(steps.toArray(String[]::new)));

    assertThat(rig.shop.log.stream().filter(call -> call.contains("outside")))
        .containsExactlyElementsOf(result.failure().isEmpty() ? outside : List.of());
  }

  private static Stream<CallingTree.Node> calls(WorkflowResult result) {
    return result.report().tree().nodes().stream()
        .filter(node -> node.type() == CallingTree.NodeType.TOOL_CALL);
  }

  private static Rig troubled(Random random, String policy) {
    Rig rig = new Rig(policy).replies(PLAN);
    for (String tool : List.of("getOrder", "inStock", "charge", "ship")) {
      for (int faults = random.nextInt(3); faults > 0; faults--) {
        rig.shop.failing(tool, random.nextInt(3) == 0 ? Shop.timeout() : Shop.refused());
      }
    }
    rig.model.always(
        request -> {
          String[] steps =
              random
                  .ints(random.nextInt(4), 0, POOL.size())
                  .mapToObj(POOL::get)
                  .toArray(String[]::new);
          Matcher paused = PAUSED.matcher(rig.lastPrompt());
          return AiMessage.from(
              paused.find()
                  ? ScriptedModel.json(
                      replace(
                          Integer.parseInt(paused.group(1))
                              + (random.nextBoolean() ? 0 : random.nextInt(5) - 2),
                          steps))
                  : steps(steps));
        });
    return rig;
  }
}
