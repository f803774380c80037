package dev.sluice.trigger.sql;

import dev.sluice.net.AddressGuard;
import dev.sluice.trigger.broker.Endpoint;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Where a database is and how to log in. Triggers with equal values share connections. */
interface Database {
    /** Any one of them will do. */
    List<Endpoint> servers();

    Connection connect(Endpoint server, AddressGuard guard) throws IOException, SQLException;

    /** Both wire protocols end a login's fields with NUL, so one inside a value would start a field of its own. */
    static void refuseNul(Iterable<String> values) {
        for (String value : values) {
            if (value.indexOf('\0') >= 0) {
                throw new IllegalArgumentException("a value has a NUL character in it");
            }
        }
    }
}
