-- Fair dice, deadlines, and classic clients.
ALTER TABLE tables ADD seed TEXT;
ALTER TABLE matches ADD salts TEXT NOT NULL DEFAULT '["",""]';
ALTER TABLE plies ADD late INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD fleeting INTEGER NOT NULL DEFAULT 0;
