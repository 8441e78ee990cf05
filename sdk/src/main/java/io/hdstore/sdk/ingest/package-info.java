/** The ingest client: records in any form, as writes that are retried safely. */
@NullMarked
package io.hdstore.sdk.ingest;

import org.jspecify.annotations.NullMarked;
