package dev.repairscope.cli.suggest;

/** How often something happened, and in how many conversations, which come one after another. */
final class Count {
  long times;
  long conversations;
  private long latest = -1;

  void add(long conversation) {
    times++;
    conversations += conversation == latest ? 0 : 1;
    latest = conversation;
  }
}
