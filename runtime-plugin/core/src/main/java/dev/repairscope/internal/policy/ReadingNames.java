package dev.repairscope.internal.policy;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Guesses from a tool's name whether it only reads. Such a guess never grants a retry. */
final class ReadingNames {
  private static final Pattern WORD_BREAK =
      Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z0-9]+");
  private static final Set<String> JOINING = Set.of("and", "or", "then");
  private static final Set<String> READING =
      Set.of(
          "browse",
          "calculate",
          "check",
          "compare",
          "compute",
          "count",
          "describe",
          "estimate",
          "exists",
          "explain",
          "fetch",
          "find",
          "get",
          "grep",
          "has",
          "inspect",
          "is",
          "list",
          "look",
          "lookup",
          "peek",
          "preview",
          "query",
          "read",
          "retrieve",
          "search",
          "show",
          "summarize",
          "view");

  /** To check in or out is a write, although it starts like a read. */
  private static final Set<String> AFTER_CHECK = Set.of("in", "out");

  private static final Set<String> WRITING =
      Set.of(
          "accept",
          "ack",
          "acknowledge",
          "acquire",
          "activate",
          "add",
          "allocate",
          "append",
          "apply",
          "approve",
          "archive",
          "assign",
          "block",
          "book",
          "buy",
          "cancel",
          "capture",
          "change",
          "charge",
          "claim",
          "clear",
          "close",
          "commit",
          "confirm",
          "consume",
          "copy",
          "create",
          "credit",
          "debit",
          "decrement",
          "delete",
          "deploy",
          "destroy",
          "disable",
          "drop",
          "edit",
          "email",
          "enable",
          "erase",
          "execute",
          "expire",
          "fix",
          "flag",
          "forward",
          "generate",
          "grant",
          "import",
          "increment",
          "init",
          "initialize",
          "insert",
          "install",
          "invite",
          "issue",
          "kill",
          "lock",
          "make",
          "mark",
          "merge",
          "modify",
          "move",
          "notify",
          "order",
          "overwrite",
          "patch",
          "pay",
          "place",
          "pop",
          "post",
          "provision",
          "publish",
          "purchase",
          "purge",
          "push",
          "put",
          "redeem",
          "refund",
          "register",
          "reject",
          "release",
          "remove",
          "rename",
          "renew",
          "repair",
          "replace",
          "reply",
          "reserve",
          "reset",
          "restart",
          "restore",
          "revoke",
          "rotate",
          "run",
          "save",
          "schedule",
          "sell",
          "send",
          "set",
          "settle",
          "ship",
          "sign",
          "start",
          "stop",
          "store",
          "submit",
          "subscribe",
          "swap",
          "sync",
          "tag",
          "terminate",
          "toggle",
          "transfer",
          "trigger",
          "unlock",
          "update",
          "upload",
          "upsert",
          "withdraw",
          "write");

  private ReadingNames() {}

  /** Whether the name starts with a reading verb and joins no writing one to it. */
  static boolean looksLikeRead(String name) {
    List<String> words = words(name);
    return !words.isEmpty()
        && READING.contains(words.get(0))
        && !(words.size() > 1 && words.get(0).equals("check") && AFTER_CHECK.contains(words.get(1)))
        && !joinsWrite(name);
  }

  /** Whether a writing verb follows "and", "or" or "then", as in {@code getOrCreateInvoice}. */
  static boolean joinsWrite(String name) {
    return words(name).stream()
        .dropWhile(word -> !JOINING.contains(word))
        .anyMatch(WRITING::contains);
  }

  private static List<String> words(String name) {
    return WORD_BREAK
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }
}
