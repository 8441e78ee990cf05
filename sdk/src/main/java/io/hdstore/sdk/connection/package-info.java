/** How the ingest and query clients reach a service, and what they report about themselves. */
@NullMarked
package io.hdstore.sdk.connection;

import org.jspecify.annotations.NullMarked;
