package dev.repairscope.spring.internal;

import dev.langchain4j.service.AiServiceContext;
import dev.repairscope.RepairScope;
import dev.repairscope.agentic.internal.Coverage;
import dev.repairscope.internal.langchain4j.Core;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractAutowireCapableBeanFactory;

/**
 * Puts a context's scope in force on the thread that makes one of its beans, and for no longer, so
 * that two contexts in a JVM never share a policy.
 */
public final class BeanCoverage implements BeanFactoryPostProcessor, DisposableBean {
  /** Not public in LangChain4j's starter, and without a hook of its own. */
  private static final String AI_SERVICE_FACTORY =
      "dev.langchain4j.service.spring.AiServiceFactory";

  private @Nullable Coverage opened;

  public BeanCoverage() {}

  @Override
  public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
    Coverage coverage = Coverage.open(() -> beans.getBean(RepairScope.class));
    opened = coverage;
    if (beans instanceof AbstractAutowireCapableBeanFactory maker) {
      maker.setInstantiationStrategy(
          new CoveredInstantiation(maker.getInstantiationStrategy(), coverage));
    }
    beans.addBeanPostProcessor(
        new BeanPostProcessor() {
          @Override
          public Object postProcessAfterInitialization(Object bean, String name) {
            return bean instanceof FactoryBean<?> factory
                    && bean.getClass().getName().equals(AI_SERVICE_FACTORY)
                ? new CoveredFactory(factory, coverage, beans)
                : bean;
          }
        });
  }

  @Override
  public void destroy() {
    if (opened != null) {
      opened.close();
    }
  }

  /** Makes an {@code @AiService} bean. */
  private record CoveredFactory(
      FactoryBean<?> factory, Coverage coverage, ConfigurableListableBeanFactory beans)
      implements FactoryBean<Object> {
    @Override
    public Object getObject() {
      List<AiServiceContext> covered = new ArrayList<>();
      Object service = coverage.during(this::make, covered::add);
      if (covered.isEmpty()) {
        throw new IllegalStateException(
            "RepairScope could not cover "
                + getObjectType()
                + ", as LangChain4j did not load its hook. Keep both in one class loader.");
      }
      if (!Core.of(beans.getBean(RepairScope.class)).policy().observeOnly()) {
        covered.forEach(ProxiedTools::keepExceptions);
      }
      return service;
    }

    @Override
    public @Nullable Class<?> getObjectType() {
      return factory.getObjectType();
    }

    private Object make() {
      try {
        return Objects.requireNonNull(factory.getObject());
      } catch (RuntimeException e) {
        throw e;
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
