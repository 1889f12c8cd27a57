package dev.repairscope.internal.arguments;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolNamesTest {
  private static final List<String> KNOWN =
      List.of("lock_account", "getAirQuality", "read_file", "readFile", "send_email");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lock_account",
        "LockAccount",
        "lock_accountlock_account",
        "LOCK-ACCOUNT",
        " lock account\n",
        "`lock_account`",
        "lock_account()",
        "functions.lock_account",
        "functions.lock_account:0",
        "default_api.lockAccount",
        "to=functions.lock_account<|channel|>commentary<|constrain|>json",
        "lock_account<|channel|>commentary json",
        "<function=lock_account>",
        "[TOOL_CALLS]lock_account",
        "<｜tool▁sep｜>lock_account"
      })
  void styleAndTemplateTextAreSeenThrough(String called) {
    assertThat(ToolNames.resolve(called, KNOWN)).contains("lock_account");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "functions.",
        "unlock_account",
        "lock_accounts",
        "lock_acount",
        "lock_account2",
        "account_lock",
        "lock_accountsend_email",
        "staging.lock_account",
        "lock_account<|call|>send_email",
        "lock_account(force=true)",
        "ReadFile"
      })
  void aNameThatIsOnlySimilarOrHasTwoMatchesIsNotResolved(String called) {
    assertThat(ToolNames.resolve(called, KNOWN)).isEmpty();
  }

  @Test
  void anExactNameWinsOverItsTwin() {
    assertThat(ToolNames.resolve("functions.readFile", KNOWN)).contains("readFile");
  }

  @Test
  void suggestionsAreFewAndNearestFirst() {
    assertThat(ToolNames.suggest("email_send", KNOWN)).hasSize(3).startsWith("send_email");
    assertThat(ToolNames.suggest("air", KNOWN)).startsWith("getAirQuality");
    assertThat(ToolNames.suggest(null, KNOWN)).hasSize(3);
    assertThat(ToolNames.resolve(null, KNOWN)).isEmpty();
  }
}
