package dev.repairscope.spring;

import dev.langchain4j.model.chat.ChatModel;
import dev.repairscope.Approver;
import dev.repairscope.ErrorEstimator;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.spring.internal.BeanCoverage;
import dev.repairscope.spring.internal.LateBeans;
import dev.repairscope.spring.internal.LedgerChoice;
import dev.repairscope.spring.internal.PolicyLocation;
import dev.repairscope.spring.internal.RepairMetrics;
import dev.repairscope.spring.internal.RepairScopeProperties;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.util.StringUtils;

/**
 * Covers the {@code @AiService} beans of an application context, and the AI services and agents
 * that its beans build while they are constructed, with that context's {@link RepairScope}.
 */
@AutoConfiguration(
    afterName = {
      // The meter registry must be defined first. Spring Boot 4 moved the class that defines it.
      "org.springframework.boot.actuate.autoconfigure.metrics.CompositeMeterRegistryAutoConfiguration",
      "org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration"
    })
@ConditionalOnProperty(name = "repairscope.enabled", matchIfMissing = true)
@EnableConfigurationProperties(RepairScopeProperties.class)
public final class RepairScopeAutoConfiguration {
  RepairScopeAutoConfiguration() {}

  @Bean
  static BeanCoverage repairScopeCoverage() {
    return new BeanCoverage();
  }

  @Bean
  @Lazy(false)
  LateBeans repairScopeCollaborators(ListableBeanFactory beans) {
    return new LateBeans(
        beans.getBeanProvider(RepairListener.class), beans.getBeanProvider(Approver.class));
  }

  /** Never lazy, so that a bad policy stops start-up and not the first request. */
  @Bean
  @Lazy(false)
  @ConditionalOnMissingBean
  RepairScope repairScope(
      RepairScopeProperties properties,
      LateBeans late,
      ObjectProvider<ErrorEstimator> estimator,
      ConfigurableListableBeanFactory beans) {
    RepairScope.Builder scope = RepairScope.builder().listener(late.listener());
    PolicyLocation.load(properties.policy()).ifPresent(scope::policy);
    estimator.ifAvailable(scope::errorEstimator);
    LedgerChoice.of(beans).ifPresent(scope::ledger);
    if (BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, Approver.class).length > 0) {
      scope.approver(late.approver());
    }
    String repairModel = properties.repairModel();
    if (StringUtils.hasText(repairModel)) {
      scope.repairModel(beans.getBean(repairModel, ChatModel.class));
    }
    String traces = properties.traces();
    if (StringUtils.hasText(traces)) {
      if (properties.traceContent()) {
        scope.traces(Path.of(traces));
      } else {
        scope.tracesWithoutContent(Path.of(traces));
      }
    }
    return scope.build();
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterRegistry.class)
  @ConditionalOnBean(MeterRegistry.class)
  static class Metrics {
    @Bean
    RepairMetrics repairScopeMetrics(MeterRegistry registry) {
      return new RepairMetrics(registry);
    }
  }
}
