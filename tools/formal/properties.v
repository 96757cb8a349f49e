// A Yosys techmap: each property becomes a wire that bears its label, for the runner to read.

module \$assert (input A, EN);
  (* keep, shown *) wire \_TECHMAP_REPLACE_.assert = A || !EN;
endmodule

module \$assume (input A, EN);
  (* keep, shown *) wire \_TECHMAP_REPLACE_.assume = A || !EN;
endmodule

module \$cover (input A, EN);
  (* keep, shown *) wire \_TECHMAP_REPLACE_.cover = A && EN;
endmodule
