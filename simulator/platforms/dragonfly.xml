<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- 1,024 nodes of 4 ranks: 8 groups of 4 chassis, each of 8 routers with 4 nodes.
     It is a starting point, and not any real machine. docs/simulation.md explains each value. -->
<platform version="4.1">
  <config>
    <!-- The links' figures as they stand, without SimGrid's corrections for Ethernet. -->
    <prop id="network/model" value="CM02"/>
  </config>
  <cluster id="dragonfly" prefix="node-" radical="0-1023" suffix="" core="4" speed="40Gf"
           bw="12.5GBps" lat="0.3us" loopback_bw="40GBps" loopback_lat="0.2us"
           topology="DRAGONFLY" topo_parameters="8,4;4,3;8,1;4">
    <prop id="bytes_per_operation" value="0.25"/>
  </cluster>
</platform>
