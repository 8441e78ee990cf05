/** The Arrow Flight SQL door: statements, catalog calls and bulk ingest over gRPC. */
@NullMarked
package io.hdstore.adapters.flight;

import org.jspecify.annotations.NullMarked;
