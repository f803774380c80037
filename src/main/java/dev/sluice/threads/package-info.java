/** Where every thread is made, and what keeps the virtual ones running. */
@NullMarked
package dev.sluice.threads;

import org.jspecify.annotations.NullMarked;
