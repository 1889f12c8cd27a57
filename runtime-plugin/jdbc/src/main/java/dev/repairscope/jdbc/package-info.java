/** A ledger that survives crashes and is shared by replicas. */
@NullMarked
package dev.repairscope.jdbc;

import org.jspecify.annotations.NullMarked;
