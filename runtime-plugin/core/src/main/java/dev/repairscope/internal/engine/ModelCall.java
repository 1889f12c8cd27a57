package dev.repairscope.internal.engine;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * A request to a model that is ready to be sent.
 *
 * @param promptTokens an estimate, by which the budget decides
 */
public record ModelCall(long promptTokens, Supplier<CompletableFuture<Reply>> send) {}
