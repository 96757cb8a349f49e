// One more byte into the CRC-32 of Ethernet and zlib. The register starts as all ones.
function automatic [31:0] crc_after(input [31:0] so_far, input [7:0] data);
  integer i;
  begin
    crc_after = so_far ^ {24'd0, data};
    for (i = 0; i < 8; i = i + 1) crc_after = crc_after >> 1 ^ {32{crc_after[0]}} & 32'hedb88320;
  end
endfunction
