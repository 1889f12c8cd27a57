/** The ledger's databases and tables. Not API. */
@NullMarked
package dev.repairscope.jdbc.internal;

import org.jspecify.annotations.NullMarked;
