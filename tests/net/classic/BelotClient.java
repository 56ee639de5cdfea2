import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;

/**
 * Plays one match of Color Belot, knowing only what the messages say: java BelotClient.java PORT
 *
 * <p>It sends back any chat, prints its seat and the totals, and throws if its picture of the table
 * ever disagrees with the server's.
 */
public class BelotClient {
    static final String[] SUITS = {"Clubs", "Diamonds", "Hearts", "Spades"};
    static final int NONE = -1, OWN = 8, THEIRS = 9, TURNED = 10, TARGET = 500;

    final DataInputStream in;
    final DataOutputStream out;
    final int[] cards = new int[11];
    int seat = NONE, dealer, bids, played;
    int[] raw, game, totals = {0, 0};

    BelotClient(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        in = new DataInputStream(socket.getInputStream());
        out = new DataOutputStream(socket.getOutputStream());
    }

    public static void main(String[] arguments) throws IOException {
        try (Socket socket = new Socket("127.0.0.1", Integer.parseInt(arguments[0]))) {
            new BelotClient(socket).playMatch();
        }
    }

    void playMatch() throws IOException {
        while (Math.max(totals[0], totals[1]) < TARGET || totals[0] == totals[1]) {
            String frame = in.readUTF();
            check(frame.startsWith("#") && frame.endsWith("#"), "a frame is between #s");
            obey(frame.substring(1).split("#"));
        }
        check(in.readUTF().equals("#PAINT#") && in.readUTF().equals("#SLEEP#"), "a hand ends so");
        System.out.println(seat + " " + totals[0] + " " + totals[1]);
        send("QUIT");
        check(in.read() == -1, "the server closes after QUIT");
    }

    void obey(String[] words) throws IOException {
        check(seat != NONE || words[0].equals("YOURNUMBER"), "the seat comes first");
        switch (words[0]) {
            case "YOURNUMBER" -> seat = Integer.parseInt(words[1]);
            case "DEALER" -> dealer = Integer.parseInt(words[1]);
            case "CARD" -> cards[Integer.parseInt(words[1])] = Integer.parseInt(words[2]);
            case "CARDSTODISPLAY" -> check(hand().length == Integer.parseInt(words[1]), "all dealt");
            case "STARTBIDDING" -> {
                bids = played = 0;
                if (dealer != seat) bid();
            }
            case "FIRSTBID", "SECONDBID" -> {
                check(words[0].equals(round()), "a bid names its round");
                if (++bids < 4 && words[1].equals("Pass")) bid();
            }
            case "PLAYCARD" -> play(NONE);
            case "FOLLOWCARD" -> {
                check(cards[THEIRS] == Integer.parseInt(words[1]), "the led card is on the table");
                check(cards[OWN] == NONE, "the last trick is cleared");
                play(cards[THEIRS] / 7);
            }
            case "RAWPOINTS" -> raw = pair(words);
            case "GAMEPOINTS" -> game = pair(words);
            case "TOTALPOINTS" -> {
                totals = new int[] {totals[0] + game[0], totals[1] + game[1]};
                check(Arrays.equals(totals, pair(words)), "the totals are the game points' sums");
            }
            case "SLEEP" -> {
                check(played == 8 && hand().length == 0, "a hand has eight tricks");
                check(raw[0] == raw[1] || raw[0] + raw[1] == game[0] + game[1], "no point is lost");
            }
            case "MESSAGE" -> send("MESSAGE", "\0" + words[1]);
            case "TRUMP", "PAINT" -> {}
            default -> check(false, "no " + words[0]);
        }
    }

    /** Takes the turned suit with two cards of it, and otherwise calls only as the last to bid. */
    void bid() throws IOException {
        int suit = cards[TURNED] / 7;
        boolean takes = bids < 2 && Arrays.stream(hand()).filter(c -> c / 7 == suit).count() >= 2;
        send(round(), takes ? SUITS[suit] : bids == 3 ? "Everything" : "Pass");
        bids++;
    }

    void play(int suit) throws IOException {
        int[] hand = hand();
        int card = Arrays.stream(hand).filter(c -> c / 7 == suit).findFirst().orElse(hand[0]);
        send("PLAYCARD", String.valueOf(card));
        played++;
    }

    String round() {
        return bids < 2 ? "FIRSTBID" : "SECONDBID";
    }

    int[] hand() {
        return Arrays.stream(cards, 0, OWN).filter(card -> card != NONE).toArray();
    }

    void send(String... words) throws IOException {
        out.writeUTF("#" + String.join("#", words) + "#");
    }

    static int[] pair(String[] words) {
        return new int[] {Integer.parseInt(words[1]), Integer.parseInt(words[2])};
    }

    static void check(boolean holds, String rule) {
        if (!holds) throw new IllegalStateException("Expected: " + rule);
    }
}
