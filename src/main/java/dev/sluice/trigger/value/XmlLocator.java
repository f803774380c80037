package dev.sluice.trigger.value;

import dev.sluice.trigger.ReadException;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * A dotted path into XML, such as {@code stats.queue.1.depth}. The root's name is optional, a number picks one of
 * several elements of a name, and the last name may be an attribute's.
 */
final class XmlLocator implements Locator {

    private final String location;

    /** Each key's index tells which element of that name is meant. */
    private final List<Step.Key> path = new ArrayList<>();

    XmlLocator(String location) {
        this.location = location;
        for (Step step : PathParser.parse(location)) {
            if (!(step instanceof Step.Key key)) {
                throw new IllegalArgumentException("must be names and indexes joined by dots, for the format xml");
            }
            path.add(
                    key.index() >= 0 && !path.isEmpty()
                            ? new Step.Key(path.removeLast().name(), key.index())
                            : new Step.Key(key.name(), 0));
        }
    }

    @Override
    public BigDecimal find(byte[] document) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        // An entity could otherwise name a local file or another server.
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try {
            return Locator.number(text(factory.createXMLStreamReader(new ByteArrayInputStream(document))), location);
        } catch (XMLStreamException _) {
            throw ReadException.source("the answer is not XML with plain text at valueLocation " + location);
        }
    }

    private String text(XMLStreamReader xml) throws XMLStreamException {
        while (!xml.isStartElement()) {
            xml.next();
        }
        for (int i = xml.getLocalName().equals(path.getFirst().name()) ? 1 : 0; i < path.size(); i++) {
            String attribute = i == path.size() - 1
                    ? xml.getAttributeValue(null, path.get(i).name())
                    : null;
            if (attribute != null) {
                return attribute;
            }
            enter(xml, path.get(i));
        }
        return xml.getElementText();
    }

    private void enter(XMLStreamReader xml, Step.Key child) throws XMLStreamException {
        int seen = 0;
        for (int depth = 0; depth >= 0; ) {
            int event = xml.next();
            if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            } else if (event == XMLStreamConstants.START_ELEMENT
                    && depth++ == 0
                    && xml.getLocalName().equals(child.name())
                    && seen++ == child.index()) {
                return;
            }
        }
        throw Locator.nothingAt(location);
    }
}
