package dev.sluice.trigger.sql;

import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.broker.Sockets;
import java.sql.SQLException;

/** A database's errors by their codes. Their texts are left out, because they quote rows and logins. */
final class SqlFailures {
    private SqlFailures() {}

    static Exception explain(Exception failure, Database database) {
        if (!(failure instanceof SQLException e)
                || e.getSQLState() == null
                || !e.getSQLState().matches("[0-9A-Z]{5}")
                || (e.getSQLState().startsWith("08") && !isRefusal(e))) {
            return Sockets.explain(failure, database);
        }
        String state = e.getSQLState();
        String code = " (SQLSTATE " + state + (e.getErrorCode() > 0 ? ", error " + e.getErrorCode() : "") + ")";
        // MySQL has one SQLSTATE for many causes, and a number for each. PostgreSQL has no numbers.
        String cause = e.getErrorCode() > 0 ? Integer.toString(e.getErrorCode()) : state;
        return switch (cause) {
            // MySQL offers an unknown user a login method at random, and 1251 is one that the driver lacks.
            case "28000", "28P01", "1045", "1130", "1251", "1698", "3118" ->
                ReadException.credential(database + " refused the login" + code);
            case "08004" ->
                ReadException.credential(database + " rejected the connection; check the password and sslmode" + code);
            case "42501", "1044", "1142", "1143", "1227" ->
                ReadException.credential("the user lacks a privilege that the query needs" + code);
            case "53300", "1040", "1203", "1226" ->
                ReadException.throttled(database + " has too many connections" + code);
            case "3159" ->
                ReadException.source(database + " requires TLS; add tls=true to the connection string" + code);
            case "3D000", "1049", "1046" ->
                ReadException.source("the database does not exist, or none is named" + code);
            case "42P01", "1146" -> ReadException.source("the query names a table that does not exist" + code);
            case "42703", "1054" -> ReadException.source("the query names a column that does not exist" + code);
            case "42883", "1305" ->
                ReadException.source("the query uses a function or operator that does not exist" + code);
            case "42601", "1064" -> ReadException.source("the query has a syntax error" + code);
            case "57P01", "57P02", "57P03" -> ReadException.source(database + " is starting or shutting down" + code);
            default -> ReadException.source(database + " failed the query" + code);
        };
    }

    private static boolean isRefusal(SQLException e) {
        return "08004".equals(e.getSQLState());
    }
}
