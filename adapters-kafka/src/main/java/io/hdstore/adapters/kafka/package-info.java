/** Consumes Kafka topics into datasets, with their offsets in the ledger. */
@NullMarked
package io.hdstore.adapters.kafka;

import org.jspecify.annotations.NullMarked;
