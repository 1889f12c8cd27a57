package dev.repairscope.internal.effect;

import dev.repairscope.Ledger;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.policy.WritePolicy;
import org.jspecify.annotations.Nullable;

/**
 * A call that is about to run, in the terms of the ledger.
 *
 * @param call the call as it will run
 * @param principal the same call, or for a fallback the call that it stands in for
 * @param run the id of its run
 * @param conversation names its conversation; null if it has none
 */
public record Intent(Call call, Call principal, String run, @Nullable String conversation) {
  /** Whether the ledger must hear of it before it runs. An idempotent call may always run again. */
  public boolean isKeyed() {
    return principal.tool().writes() && policy().hasKey();
  }

  /** The id of its entry in the ledger. */
  public String id() {
    String scope = scope();
    return Identity.hash(scope.length() + " " + scope + Identity.of(principal));
  }

  /** Whether an entry with this id was made for other values of the required arguments. */
  public boolean conflictsWith(Ledger.Entry entry) {
    return isKeyed() && !entry.fingerprint().startsWith(requiredPart());
  }

  /** Whether an entry with this id was made for other values of any argument. */
  public boolean differsFrom(Ledger.Entry entry) {
    return isKeyed() && !entry.fingerprint().equals(fingerprint());
  }

  String fingerprint() {
    return requiredPart() + Identity.hash(Identity.everything(principal));
  }

  String scope() {
    WritePolicy.OncePer oncePer =
        policy().hasKey() ? policy().oncePer() : WritePolicy.OncePer.CONVERSATION;
    if (oncePer == WritePolicy.OncePer.APPLICATION) {
      return "application";
    }
    return oncePer == WritePolicy.OncePer.RUN || conversation == null
        ? "run " + run
        : "conversation " + conversation;
  }

  private String requiredPart() {
    return Identity.hash(Identity.required(principal)) + " ";
  }

  private WritePolicy policy() {
    return principal.tool().policy().write();
  }
}
