package dev.repairscope.spring.internal;

import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.Objects;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.DirectFieldAccessor;

/**
 * LangChain4j's starter gives the tools of a proxied bean, such as a {@code @Transactional} one, an
 * executor that reduces an exception to its message, by which no failure can be classified.
 */
final class ProxiedTools {
  private ProxiedTools() {}

  /** Gives them the executor that other beans get. Calls still pass through the proxy. */
  static void keepExceptions(AiServiceContext context) {
    context.toolService.toolExecutors().replaceAll((name, executor) -> propagating(executor));
  }

  private static ToolExecutor propagating(ToolExecutor executor) {
    if (!(executor instanceof DefaultToolExecutor plain)) {
      return executor;
    }
    Object bean = Objects.requireNonNull(new DirectFieldAccessor(plain).getPropertyValue("object"));
    if (!AopUtils.isAopProxy(bean)) {
      return executor;
    }
    return DefaultToolExecutor.builder()
        .object(bean)
        .originalMethod(plain.originalMethod())
        .methodToInvoke(AopUtils.selectInvocableMethod(plain.originalMethod(), bean.getClass()))
        .wrapToolArgumentsExceptions(true)
        .propagateToolExecutionExceptions(true)
        .build();
  }
}
