package dev.repairscope.benchmarks.simulated;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.benchmarks.alfworld.Treatment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Writes the steps that take a game from where it stands to its goal, with at most one mistake. */
record PlanWriter(Task task, Progress progress, PlanMistake mistake) {
  private static final String DONE = "done.contains('complete')";

  /** All that is left to do; nothing if the game is over or needs a write a second time. */
  List<ObjectNode> rest() {
    if (progress.isOver() || progress.hasMade("use")) {
      return List.of();
    }
    List<ObjectNode> steps = task.count() > 1 ? restOfTwo() : restOfOne();
    steps.add(step().put("check", DONE));
    return steps;
  }

  /** Looks from place to place for a thing of this type, leaving {@code it} and {@code at}. */
  List<ObjectNode> search(String type) {
    List<ObjectNode> body = look();
    body.add(set("it", "${seen.find(' a (" + type + " [0-9]+)')}"));
    return List.of(
        loop("at", places(type), "it != '' || seen.contains('out of')", body),
        step().put("check", "it != ''"));
  }

  /** Walks to the destination and puts the object there. */
  List<ObjectNode> deliver(String object) {
    String place = mistake == PlanMistake.DROPS_THE_NUMBER ? task.target() : destination();
    List<ObjectNode> steps = new ArrayList<>();
    if (mistake != PlanMistake.SKIPS_THE_WALK) {
      steps.add(call(Call.goTo(place)).put("as", "there"));
      if (CommonSense.hasDoor(place) && mistake != PlanMistake.SKIPS_THE_DOOR) {
        steps.add(call(Call.open(place)).put("if", "!there.contains('is open')"));
      }
    }
    steps.add(call(Call.put(object, place)).put("as", "done"));
    return steps;
  }

  /** Two objects must end in one receptacle, so one that is known to have the first is kept. */
  String destination() {
    return task.receptacles().stream()
        .filter(
            name ->
                task.count() > 1
                    && Call.typeOf(name).equals(task.target())
                    && progress.hasSeen(task.object(), name))
        .findFirst()
        .orElseGet(() -> task.first(task.target()));
  }

  private List<ObjectNode> restOfOne() {
    List<ObjectNode> steps = new ArrayList<>();
    String object = progress.held();
    if (object.isEmpty()) {
      steps.addAll(search(task.object()));
      steps.add(call(Call.take("${it}", "${at}")));
      object = "${it}";
    }
    if (task.underLamp()) {
      steps.addAll(search(task.target()));
      steps.add(call(Call.use("${it}")).put("as", "done"));
      return steps;
    }
    Treatment treatment = task.treatment();
    if (treatment != null
        && !progress.hasMade(treatment.verb())
        && mistake != PlanMistake.SKIPS_THE_TREATMENT) {
      String appliance = task.first(treatment.appliance());
      steps.add(call(Call.goTo(appliance)));
      steps.add(call(new Call(treatment.verb(), object, appliance)));
    }
    steps.addAll(deliver(object));
    return steps;
  }

  private List<ObjectNode> restOfTwo() {
    List<ObjectNode> steps =
        progress.held().isEmpty()
            ? new ArrayList<>(List.of(set("done", "")))
            : deliver(progress.held());
    List<ObjectNode> carry =
        new ArrayList<>(
            List.of(
                call(Call.goTo("${at}"))
                    .put(
                        "if", "!seen.find(' a (%s [0-9]+)').endsWith(it)".formatted(task.object())),
                call(Call.take("${it}", "${at}"))));
    carry.addAll(deliver("${it}"));
    List<ObjectNode> body = look();
    String found =
        "seen.split(' a ').filter(s, s.startsWith('%s ')).map(s, s.find('.+?[0-9]+'))"
            .formatted(task.object());
    body.add(loop("it", TextNode.valueOf(found), DONE, carry));
    steps.add(
        loop("at", places(task.object()), DONE + " || seen.contains('out of')", body)
            .put("if", "!" + DONE));
    return steps;
  }

  /** Receptacles can share a spot, and a reply can be lost, so a refusal is followed by a look. */
  private static List<ObjectNode> look() {
    ObjectNode again =
        call(Call.examine("${at}")).put("as", "seen").put("if", "seen.startsWith('Nothing')");
    return new ArrayList<>(
        List.of(
            call(Call.goTo("${at}")).put("as", "seen"),
            again,
            call(Call.open("${at}")).put("as", "seen").put("if", "seen.contains('closed')"),
            again));
  }

  /** Where it was seen, and then where nobody has looked, in the step-by-step player's order. */
  private ArrayNode places(String type) {
    ArrayNode places = JsonNodeFactory.instance.arrayNode();
    task.receptacles().stream()
        .filter(name -> progress.hasSeen(type, name) || !progress.hasSeenInside(name))
        .filter(name -> task.count() == 1 || !name.equals(destination()))
        .sorted(
            Comparator.<String, Boolean>comparing(name -> !progress.hasSeen(type, name))
                .thenComparing(CommonSense.searchOrder(type)))
        .limit(mistake == PlanMistake.SEARCHES_TOO_LITTLE ? 1 : Long.MAX_VALUE)
        .forEach(places::add);
    return places;
  }

  static ObjectNode call(Call call) {
    return step().put("call", call.tool()).set("args", WorkflowPrompt.json(call.arguments()));
  }

  private static ObjectNode loop(String item, JsonNode items, String until, List<ObjectNode> body) {
    ObjectNode loop = step().put("for", item).set("in", items);
    loop.put("until", until).putArray("do").addAll(body);
    return loop;
  }

  private static ObjectNode set(String name, String value) {
    return step().set("set", step().put(name, value));
  }

  static ObjectNode step() {
    return JsonNodeFactory.instance.objectNode();
  }
}
