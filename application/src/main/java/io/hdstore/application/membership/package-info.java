/** Who belongs to a deployment, and the DMS that admits them and keeps what they must agree on. */
@NullMarked
package io.hdstore.application.membership;

import org.jspecify.annotations.NullMarked;
