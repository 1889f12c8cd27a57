package dev.repairscope.benchmarks.models;

import dev.langchain4j.model.chat.ChatModel;

/**
 * The models of a study.
 *
 * @param name the agent's model, or the profile of the simulated one
 * @param flawless the agent's model without its mistakes, where that can be had
 */
public record Models(
    String name,
    String repairName,
    boolean simulated,
    ChatModel model,
    ChatModel repairModel,
    ChatModel flawless) {}
