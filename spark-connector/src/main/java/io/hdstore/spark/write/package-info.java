/** Appends, as one idempotent write for each of Spark's partitions. */
@NullMarked
package io.hdstore.spark.write;

import org.jspecify.annotations.NullMarked;
