package dev.repairscope.benchmarks.effects;

import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.memory.ChatMemoryAccess;

/** The AI service that pays. */
interface Cashier extends ChatMemoryAccess {
  String chat(@MemoryId int conversation, @UserMessage String text);
}
