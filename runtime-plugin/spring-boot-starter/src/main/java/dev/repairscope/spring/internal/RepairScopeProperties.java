package dev.repairscope.spring.internal;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code repairscope}. An unknown one stops start-up: a policy's key that strays
 * here would otherwise be ignored.
 *
 * @param enabled Whether AI services are covered.
 * @param policy The policy: a file, a classpath: location, or the preset cautious, balanced or
 *     thorough. By default repairscope.yaml in ./config, in the working directory or on the class
 *     path.
 * @param repairModel Name of the ChatModel bean that repairs. By default each agent's own model.
 * @param traces Folder to which runs are written. By default none are.
 * @param traceContent Whether traces hold messages, arguments, results and error texts.
 */
@ConfigurationProperties(prefix = "repairscope", ignoreUnknownFields = false)
public record RepairScopeProperties(
    @DefaultValue("true") boolean enabled,
    @Nullable String policy,
    @Nullable String repairModel,
    @Nullable String traces,
    @DefaultValue("true") boolean traceContent) {}
