/** A dataset's schema, with the Spark type of each field. */
@NullMarked
package io.hdstore.spark.dataset;

import org.jspecify.annotations.NullMarked;
