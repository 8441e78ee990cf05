/** A Kafka broker for tests and benchmarks. */
@NullMarked
package io.hdstore.testservers.kafka;

import org.jspecify.annotations.NullMarked;
