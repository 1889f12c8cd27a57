/** Defines each metric and counts it, for the Micrometer and OpenTelemetry modules alike. */
@NullMarked
package dev.repairscope.internal.telemetry;

import org.jspecify.annotations.NullMarked;
