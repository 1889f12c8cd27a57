package dev.repairscope.spring.internal;

import dev.repairscope.agentic.internal.Coverage;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.InstantiationStrategy;
import org.springframework.beans.factory.support.RootBeanDefinition;

/** Covers what constructors and {@code @Bean} methods build. */
record CoveredInstantiation(InstantiationStrategy original, Coverage coverage)
    implements InstantiationStrategy {
  @Override
  public Object instantiate(RootBeanDefinition bean, @Nullable String name, BeanFactory owner) {
    return covered(() -> original.instantiate(bean, name, owner));
  }

  @Override
  public Object instantiate(
      RootBeanDefinition bean,
      @Nullable String name,
      BeanFactory owner,
      Constructor<?> constructor,
      Object... arguments) {
    return covered(() -> original.instantiate(bean, name, owner, constructor, arguments));
  }

  @Override
  public Object instantiate(
      RootBeanDefinition bean,
      @Nullable String name,
      BeanFactory owner,
      @Nullable Object factory,
      Method method,
      Object... arguments) {
    return covered(() -> original.instantiate(bean, name, owner, factory, method, arguments));
  }

  @Override
  public Class<?> getActualBeanClass(
      RootBeanDefinition bean, @Nullable String name, BeanFactory owner) {
    return original.getActualBeanClass(bean, name, owner);
  }

  private Object covered(Supplier<Object> instantiation) {
    return coverage.during(instantiation, context -> {});
  }
}
