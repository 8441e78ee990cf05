/** Scans: their partitions, their snapshot and their columnar batches. */
@NullMarked
package io.hdstore.spark.read;

import org.jspecify.annotations.NullMarked;
