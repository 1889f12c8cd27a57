package dev.repairscope.benchmarks.compare;

import dev.langchain4j.model.chat.ChatModel;
import java.util.function.Function;

/**
 * The model of a comparison.
 *
 * @param flawless the same without its mistakes, where that can be had
 * @param explain turns the model's failure into what the user should see
 */
record Models(
    String name,
    boolean simulated,
    ChatModel model,
    ChatModel flawless,
    Function<RuntimeException, RuntimeException> explain) {}
