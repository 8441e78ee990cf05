/** Calls of hdstore's HTTP API, from the driver and from tasks. */
@NullMarked
package io.hdstore.spark.client;

import org.jspecify.annotations.NullMarked;
