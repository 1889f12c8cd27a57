/** Spring Boot auto-configuration. */
@NullMarked
package dev.repairscope.spring;

import org.jspecify.annotations.NullMarked;
