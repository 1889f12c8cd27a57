package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.Fault;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.tree.Lazy;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The failed call as a model has rewritten it, and the rules for what may have changed. */
final class Revision {
  private static final Set<String> DOCUMENTS = Names.setOf("content text body");

  private static final Pattern ORDERED = Pattern.compile("[\\d.:TZ +-]+");

  private final Permit permit;
  private final Call original;
  private final Call call;
  private final Sources sources;
  private final Grounding grounding;
  private final Reshaping reshaping;
  private final List<Edit> edits;
  private final Set<Edit> renamed;
  private final Supplier<Set<String>> sentTexts;
  private final Supplier<Set<Leaf>> replacementTexts;

  Revision(Permit permit, Call call, Sources sources) {
    this.permit = permit;
    this.original = permit.original();
    this.call = call;
    this.sources = sources;
    this.grounding = new Grounding(original, call, sources);
    this.reshaping = new Reshaping(call.tool().definition());
    this.edits = Edit.between(original, call);
    this.renamed = Renaming.among(edits, original, reshaping);
    this.sentTexts =
        new Lazy<>(
            () ->
                Leaf.allIn(original.arguments()).stream()
                    .map(Leaf::text)
                    .collect(Collectors.toSet()));
    this.replacementTexts = new Lazy<>(() -> Replacement.textsIn(call.arguments()));
  }

  /**
   * The resources that the agent named, though under a wrong key or in arguments that cannot be
   * read.
   */
  List<String> resourcesRecovered() {

    if (isUnreadable()) {
      return onlyMendsSyntax()
          ? Resources.namedBy(call).stream()
              .filter(name -> WholeTokens.hasText(original.reading().text(), name))
              .toList()
          : List.of();
    }
    Set<String> moved =
        renamed.stream()
            .flatMap(edit -> edit.leavesBefore().stream())
            .map(Leaf::text)
            .collect(Collectors.toSet());
    return Resources.namedBy(call).stream().filter(moved::contains).toList();
  }

  /** Returns quietly, or throws a {@link Refusal}. */
  void require() {
    if (isUnreadable() && onlyMendsSyntax()) {
      return;
    }
    for (Fault fault : original.faults()) {
      // A stray key on a write could be dryRun.
      if (fault.isStrayKey()
          && edits.stream().anyMatch(edit -> edit.isWithin(fault.path()) && !isReshaped(edit))) {
        throw Refusal.forbidden(fault.message() + ", and only the agent may leave it out");
      }
    }
    if (Tiers.editsOnlyFaults(permit.policy())) {
      requireOnlyReshaped();
    } else if (permit.policy().grounded()) {
      requireGrounded();
    }
  }

  private void requireOnlyReshaped() {
    if (isUnreadable()) {
      throw Refusal.forbidden(
          "only the syntax may be mended, and each value must stay with its argument");
    }
    for (Edit edit : edits) {
      if (!renamed.contains(edit) && !isBlamed(edit)) {
        throw Refusal.forbidden(edit.field() + " was not at fault, so it may not change");
      }
      if (!isReshaped(edit)) {
        throw Refusal.forbidden(
            edit.field() + " may only be reshaped from what the agent sent for it");
      }
    }
  }

  private void requireGrounded() {
    Set<Leaf> replacing =
        call.tool().reads()
            ? Set.of()
            : new MendedReplacements(original, call, sources, grounding).require();
    for (Edit edit : edits) {
      if (isReshaped(edit)
          || (!replacing.isEmpty()
              && replacing.containsAll(edit.leavesBefore())
              && replacing.containsAll(edit.leavesAfter()))) {
        continue;
      }
      if (!call.tool().reads()) {
        requireNothingFilledIn(edit);
        requireMeaningKept(edit);
      }
      if (!(call.tool().reads() ? isGroundedOnRead(edit) : isGroundedOnWrite(edit))) {
        throw Permit.ungrounded(edit.field());
      }
    }
  }

  /**
   * Any text in the file is grounded, and so is an empty one, but only the agent can say what is to
   * go.
   */
  private void requireNothingFilledIn(Edit edit) {
    if (isUnreadable()) {
      return;
    }

    for (Leaf leaf : edit.leavesGained()) {
      if (!edit.removes()
          && !sentTexts.get().contains(leaf.text())
          && (leaf.text().isBlank() || replacementTexts.get().contains(leaf))) {
        throw Refusal.forbidden("only the agent can say what " + leaf.name() + " should be");
      }
    }
  }

  /** Refuses values that are grounded, but that turn the call into another one. */
  private void requireMeaningKept(Edit edit) {
    if (isUnreadable()) {
      List<String> sent = new SentText(original.reading().text(), reshaping).valuesOf(edit.name());
      if (!sent.isEmpty()
          && edit.after().isValueNode()
          && sent.stream().noneMatch(value -> reshaping.keeps(value, edit.after()))
          && permit.errors().isEmpty()) {
        throw Refusal.forbidden(edit.field() + " must keep the value that the agent sent for it");
      }
    } else if (edit.before().isTextual()
        && edit.after().isNumber()
        && permit.errors().isEmpty()
        && Reshaping.numberIn(edit.before().asText()).isPresent()) {
      throw Refusal.forbidden(edit.field() + " must keep the number that the agent sent for it");
    }
    for (Edit other : edits) {
      boolean takes = !other.equals(edit) && !renamed.contains(other) && takesFrom(other, edit);
      // An error may say that a range is the wrong way round.
      if (takes
          && !(ORDERED.matcher(edit.after().asText()).matches()
              && !Identifiers.isNamedAsOne(edit.name())
              && isBlamed(edit)
              && isBlamed(other))) {
        throw Refusal.forbidden(
            edit.field() + " may not take the value that the agent sent for " + other.field());
      }
    }
    if (edit.mixesRows()) {
      throw Refusal.forbidden(edit.field() + " may not have values move between its items");
    }
    if (edit.before().isTextual()
        && (edit.before().asText().contains("\n")
            || DOCUMENTS.contains(Names.lastWord(edit.name())))) {
      if (!isBlamed(edit)
          && (!original.faults().isEmpty()
              || errors().stream().anyMatch(Identifiers::saysNotFound))) {
        throw Refusal.forbidden(edit.field() + " was not at fault, so it may not change");
      }
      if (wasThereBefore(edit)) {
        throw Refusal.forbidden(edit.field() + " may not go back to a text from an earlier call");
      }
    }
  }

  /** Whether an edit gains a value that the other one gives up. */
  private boolean takesFrom(Edit other, Edit edit) {
    Set<String> lost = other.leavesLost().stream().map(Leaf::text).collect(Collectors.toSet());
    return edit.leavesGained().stream()
        .filter(leaf -> !leaf.value().isBoolean())
        .anyMatch(
            leaf ->
                lost.contains(leaf.text())
                    || (edit.after().isValueNode()
                        && reshaping.keeps(other.before(), leaf.value())));
  }

  /** Whether an earlier call wrote or read this very text at one of the call's resources. */
  private boolean wasThereBefore(Edit edit) {
    return sources.textsSeenAt(Resources.namedBy(call)).stream()
        .anyMatch(text -> text.strip().equals(edit.after().asText().strip()));
  }

  /** Without its identifier, a read may return the records of everybody. */
  private boolean isGroundedOnRead(Edit edit) {
    boolean widens =
        edit.removes()
            && edit.leavesAfter().isEmpty()
            && edit.leavesBefore().stream().anyMatch(Identifiers::isOne);
    return !widens && areNewValuesGrounded(edit);
  }

  private boolean isGroundedOnWrite(Edit edit) {
    if (edit.removes() && (isUnreadable() || !isBlamed(edit))) {
      return false;
    }
    boolean setsFlag =
        edit.leavesAfter().stream()
            .anyMatch(leaf -> leaf.value().isBoolean() && !edit.leavesBefore().contains(leaf));
    if (setsFlag
        && !(isUnreadable()
            ? !new SentText(original.reading().text(), reshaping).valuesOf(edit.name()).isEmpty()
            : isBlamed(edit))) {
      return false;
    }
    List<String> keys = edit.segments();
    return (!edit.before().isMissingNode() || grounding.isFound(keys.get(keys.size() - 1)))
        && grounding.supportsKeys(edit.after())
        && areNewValuesGrounded(edit);
  }

  private boolean areNewValuesGrounded(Edit edit) {
    Set<Leaf> kept = Set.copyOf(edit.leavesBefore());
    return edit.leavesAfter().stream()
            .allMatch(
                leaf -> kept.contains(leaf) || grounding.supports(withoutKeptLines(leaf, edit)))
        || grounding.gainsPrefix(edit.before(), edit.after(), errors());
  }

  /** The lines that the agent sent need no search, which matters in a long file. */
  private static Leaf withoutKeptLines(Leaf leaf, Edit edit) {
    if (!edit.before().isTextual() || !leaf.text().contains("\n")) {
      return leaf;
    }
    Set<String> kept = edit.before().asText().lines().collect(Collectors.toSet());
    return new Leaf(
        leaf.name(),
        TextNode.valueOf(
            leaf.text()
                .lines()
                .filter(line -> !kept.contains(line))
                .collect(Collectors.joining("\n", "", "\n"))));
  }

  private boolean isReshaped(Edit edit) {
    boolean dropsStrayKey =
        edit.after().isMissingNode()
            && original.faults().stream()
                .anyMatch(fault -> fault.isStrayKey() && edit.isWithin(fault.path()));
    return renamed.contains(edit)
        || (dropsStrayKey && call.tool().seemsToRead())
        || (!isUnreadable() && reshaping.keeps(edit.before(), edit.after()));
  }

  /** The check's message lists other parameters too, so for its faults only the path counts. */
  private boolean isBlamed(Edit edit) {
    return isFaulty(edit)
        || errors().stream().anyMatch(error -> WholeTokens.hasName(error, edit.name()));
  }

  private boolean isFaulty(Edit edit) {
    return original.faults().stream().anyMatch(fault -> edit.isWithin(fault.path()));
  }

  private boolean onlyMendsSyntax() {
    // Values without keys can only be meant in the order of the parameters.
    ObjectNode ordered = JsonNodeFactory.instance.objectNode();
    call.tool().schema().parameterNames().stream()
        .filter(call.arguments()::has)
        .forEach(name -> ordered.set(name, call.arguments().get(name)));
    String text =
        original
            .reading()
            .text()
            .replaceFirst(
                "^\\s*(```\\w*|" + Pattern.quote(call.tool().name()) + "(?=\\s*[({]))", "");
    return new SentText(text, reshaping).says(ordered.setAll(call.arguments()));
  }

  private boolean isUnreadable() {
    return original.reading().tree() == null;
  }

  private List<String> errors() {
    return permit.errors().stream().map(Supplier::get).toList();
  }
}
