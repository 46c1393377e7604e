<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- 1,024 nodes of 4 ranks, with 32 nodes and 16 links up on each leaf switch.
     It is a starting point, and not any real machine. docs/simulation.md explains each value. -->
<platform version="4.1">
  <config>
    <!-- The links' figures as they stand, without SimGrid's corrections for Ethernet. -->
    <prop id="network/model" value="CM02"/>
  </config>
  <cluster id="fat-tree" prefix="node-" radical="0-1023" suffix="" core="4" speed="40Gf"
           bw="12.5GBps" lat="0.3us" loopback_bw="40GBps" loopback_lat="0.2us"
           topology="FAT_TREE" topo_parameters="2;32,32;1,16;1,1">
    <prop id="bytes_per_operation" value="0.25"/>
  </cluster>
</platform>
