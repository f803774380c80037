/** The keda.sh kinds as Java types. The CRDs are generated from them. */
@NullMarked
package dev.sluice.resource;

import org.jspecify.annotations.NullMarked;
