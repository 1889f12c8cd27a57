/** A Spring Boot application that the starter covers. */
@NullMarked
package dev.repairscope.examples.spring;

import org.jspecify.annotations.NullMarked;
