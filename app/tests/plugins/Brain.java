// A Gomocup engine for Java. It keeps notes in a temporary file, and opens as its book says.

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;

public class Brain {
  public static void main(String[] arguments) throws Exception {
    Path notes = Files.createTempFile("notes", ".txt");
    Scanner input = new Scanner(System.in);
    for (String line = input.nextLine(); !line.equals("END"); line = input.nextLine()) {
      Files.writeString(notes, line);
      if (line.startsWith("START")) System.out.println("OK");
      else if (line.equals("BEGIN")) System.out.println(Files.readString(Path.of("data/book.txt")));
      else if (!line.startsWith("INFO")) System.out.println("UNKNOWN");
    }
  }
}
