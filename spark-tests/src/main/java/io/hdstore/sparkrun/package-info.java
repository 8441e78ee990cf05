/** Runs Spark on loopback with two executor processes. */
@NullMarked
package io.hdstore.sparkrun;

import org.jspecify.annotations.NullMarked;
