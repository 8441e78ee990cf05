/** The data source that Spark finds under the name hdstore, and its options. */
@NullMarked
package io.hdstore.spark;

import org.jspecify.annotations.NullMarked;
