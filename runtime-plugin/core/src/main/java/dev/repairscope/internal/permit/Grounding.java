package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.Fault;
import dev.repairscope.internal.call.Call;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/**
 * Decides whether the values that a model put in a call came from somewhere: the conversation, an
 * earlier result, the error or the schema.
 *
 * <p>What a repair's own call gets back does not count for a value that it sent, or the model could
 * ground anything by having a search or an error echo it.
 */
final class Grounding {
  /** A date and a time, each of which may have been given apart. */
  private static final Pattern DATE_TIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[T ](\\d\\d:\\d\\d)(:\\d\\d)?");

  private final Permit permit;
  private final Evidence evidence;
  private final Call call;
  private final List<Fault> faults;

  Grounding(Permit permit, Call call, Evidence evidence) {
    this.permit = permit;
    this.evidence = evidence;
    this.call = call;
    this.faults = permit.original().faults();
  }

  /** Whether the edit concerns an argument that the failure blames, or only renames one. */
  boolean isAtFault(Edit edit) {
    return isNamed(edit) || isMoved(edit);
  }

  boolean supports(Edit edit) {
    if (edit.removes() && !isNamed(edit)) {
      return false;
    }
    if (isMoved(edit)) {
      return true;
    }
    if (edit.after().isBoolean()) {
      return wasSent(edit) || (isNamed(edit) && permit.original().reading().tree() != null);
    }
    Set<JsonNode> kept = Edit.leaves(edit.before()).collect(Collectors.toSet());
    return newKeysAreFound(edit)
        && keysAreFound(edit.after())
        && Edit.leaves(edit.after())
            .allMatch(
                leaf -> kept.contains(leaf) || (leaf.isBoolean() ? isNamed(edit) : isFound(leaf)));
  }

  /** For a value in a call that the repair makes from nothing. The schema grounds a boolean. */
  boolean supportsNew(JsonNode value) {
    return keysAreFound(value)
        && Edit.leaves(value).allMatch(leaf -> leaf.isBoolean() || isFound(leaf));
  }

  /** The check's message lists other parameters too, so for its faults only the path counts. */
  private boolean isNamed(Edit edit) {
    if (permit.original().reading().tree() == null) {
      return !edit.removes();
    }
    if (faults.stream().anyMatch(fault -> edit.isWithin(fault.path()))) {
      return true;
    }
    String name =
        edit.segments().stream()
            .filter(part -> !part.chars().allMatch(Character::isDigit))
            .reduce("", (outer, inner) -> inner);
    return permit.errors().stream().anyMatch(error -> WholeTokens.hasName(error.get(), name));
  }

  /** Whether the edit adds, under a declared name, the value of a faulty key that is now gone. */
  private boolean isMoved(Edit edit) {
    JsonNode sent = permit.original().arguments();
    return edit.before().isMissingNode()
        && faults.stream()
            .filter(fault -> call.arguments().at(fault.path()).isMissingNode())
            .map(fault -> sent.at(fault.path()))
            .anyMatch(
                gone ->
                    gone.equals(edit.after()) || Edit.leaves(gone).anyMatch(edit.after()::equals));
  }

  /** Whether unreadable arguments plainly set this field to this boolean. */
  private boolean wasSent(Edit edit) {
    String setting =
        "(?i)\\b" + Pattern.quote(edit.field()) + "\\W{1,8}" + edit.after().asBoolean();
    return permit.original().reading().tree() == null
        && Pattern.compile(setting).matcher(permit.original().reading().text()).find();
  }

  private boolean newKeysAreFound(Edit edit) {
    List<String> segments = edit.segments();
    return !edit.before().isMissingNode() || isFound(segments.get(segments.size() - 1));
  }

  /** The keys of a map are values too. Those of a declared object are found in the schema. */
  private boolean keysAreFound(JsonNode value) {
    return value.properties().stream().allMatch(member -> isFound(member.getKey()))
        && StreamSupport.stream(value.spliterator(), false).allMatch(this::keysAreFound);
  }

  private boolean isFound(JsonNode value) {
    if (value.isNumber()) {
      return anySource(text -> WholeTokens.hasNumber(text, value.decimalValue()));
    }
    Matcher parts = DATE_TIME.matcher(value.asText());
    if (!parts.matches()) {
      return value.asText().isEmpty() || isFound(value.asText());
    }
    String seconds = Objects.requireNonNullElse(parts.group(3), ":00");
    return isFound(value.asText())
        || (isFound(parts.group(1))
            && (isFound(parts.group(2) + seconds)
                || (seconds.equals(":00") && isFound(parts.group(2)))));
  }

  private boolean isFound(String value) {
    return anySource(text -> WholeTokens.hasText(text, value));
  }

  private boolean anySource(Predicate<String> holds) {
    return holds.test(call.tool().definition()) || evidence.anyText(holds);
  }
}
