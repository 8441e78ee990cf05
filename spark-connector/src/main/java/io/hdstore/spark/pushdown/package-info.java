/** Spark's expressions as hdstore's SQL, wherever that gives Spark's own answer. */
@NullMarked
package io.hdstore.spark.pushdown;

import org.jspecify.annotations.NullMarked;
