/** Scans, manifests and verdicts as they travel between the members of a cluster. */
@NullMarked
package io.hdstore.interchange.wire;

import org.jspecify.annotations.NullMarked;
