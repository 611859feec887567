//! The list of hosts: whether it is sound, and where this process listens.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, ToSocketAddrs};

use crate::error::{Error, ErrorKind};
use crate::options::Options;

/// A shorter key could be guessed from one recorded handshake.
const MIN_KEY_BYTES: usize = 16;

pub(crate) fn check_hosts(options: &Options<'_>) -> Result<(), Error> {
    let refuse = |message| Err(Error::new(ErrorKind::Usage, message));
    for (index, host) in options.hosts.iter().enumerate() {
        let is_port = |port: &str| port.parse::<u16>().is_ok_and(|port| port > 0);
        if !host.rsplit_once(':').is_some_and(|(name, port)| !name.is_empty() && is_port(port)) {
            return refuse(format!("the host {host:?} is not of the form HOST:PORT, with a port from 1 to 65535"));
        } else if options.hosts[..index].contains(host) {
            return refuse(format!("the host {host} is listed twice, and each process needs its own port"));
        }
    }
    if options.rank >= options.ranks() {
        return refuse(format!("there is no rank {}: ranks run from 0 to {}", options.rank, options.ranks() - 1));
    }
    let message = match &options.key {
        Some(key) if key.len() < MIN_KEY_BYTES => {
            format!("the shared key has {} bytes, and needs at least {MIN_KEY_BYTES}", key.len())
        }
        None if options.ranks() > 1
            && let Some(host) = options.hosts.iter().find(|host| !is_loopback(host)) =>
        {
            format!("{host} is not a loopback address, so the processes need a shared key")
        }
        _ => return Ok(()),
    };
    Err(Error::new(ErrorKind::Usage, message).with_help(
        "make a key with `openssl rand -hex 32 > explore.key`, copy it to each machine, and add `key_file: explore.key`",
    ))
}

pub(super) fn is_loopback_address(address: &SocketAddr) -> bool {
    address.ip().to_canonical().is_loopback()
}

/// A name that does not resolve yet could come to mean any machine.
fn is_loopback(host: &str) -> bool {
    host.to_socket_addrs().is_ok_and(|mut addresses| addresses.all(|address| is_loopback_address(&address)))
}

/// Non-blocking listeners for this process's entry in the hosts.
pub(super) fn listen(options: &Options<'_>) -> Result<Vec<TcpListener>, Error> {
    let own = &options.hosts[options.rank];
    let has_remote_peers = options.key.is_some() && !options.hosts.iter().all(|host| is_loopback(host));
    let bind = |address| TcpListener::bind(address).and_then(|bound| bound.set_nonblocking(true).map(|()| bound));
    let listeners = own.to_socket_addrs().and_then(|resolved| {
        let (mut listeners, mut failure) = (Vec::new(), io::Error::other("the name has no address"));
        for address in listening_addresses(own, resolved.collect(), has_remote_peers) {
            match bind(address) {
                Ok(listener) => listeners.push(listener),
                Err(cause) => failure = cause,
            }
        }
        if listeners.is_empty() { Err(failure) } else { Ok(listeners) }
    });
    listeners.map_err(|cause| {
        Error::new(ErrorKind::Io, format!("cannot listen on {own}: {cause}"))
            .with_help("the host at this process's rank must be an address of this machine, with a free port")
    })
}

/// Debian and others map a machine's own name to 127.0.1.1, while its peers know it by an address that it cannot
/// tell. It then listens on every interface.
fn listening_addresses(own: &str, resolved: Vec<SocketAddr>, has_remote_peers: bool) -> Vec<SocketAddr> {
    let is_localhost = own.rsplit_once(':').is_some_and(|(name, _)| name.eq_ignore_ascii_case("localhost"));
    let is_machine_name = own.parse::<SocketAddr>().is_err() && !is_localhost;
    match resolved.iter().find(|address| is_loopback_address(address)).map(SocketAddr::port) {
        // IPv6 comes first, since on most systems that socket takes IPv4 as well.
        Some(port) if is_machine_name && has_remote_peers => {
            vec![(Ipv6Addr::UNSPECIFIED, port).into(), (Ipv4Addr::UNSPECIFIED, port).into()]
        }
        _ => resolved,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_machine_name_that_maps_to_loopback_listens_everywhere_and_only_for_remote_peers() {
        let listens = |own, resolved: &str, has_remote_peers| {
            let addresses = listening_addresses(own, vec![resolved.parse().unwrap()], has_remote_peers);
            addresses.iter().map(SocketAddr::to_string).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(listens("alpha:7001", "127.0.1.1:7001", true), "[::]:7001 0.0.0.0:7001");
        assert_eq!(listens("alpha:7001", "127.0.1.1:7001", false), "127.0.1.1:7001");
        assert_eq!(listens("alpha:7001", "192.0.2.1:7001", true), "192.0.2.1:7001");
        assert_eq!(listens("localhost:7001", "127.0.0.1:7001", true), "127.0.0.1:7001");
        assert_eq!(listens("[::1]:7001", "[::1]:7001", true), "[::1]:7001");
    }

    /// The check opens no socket.
    #[test]
    fn any_host_beyond_loopback_needs_a_key_of_some_length() {
        let options = |other: &str| Options::new("").peers(vec!["127.0.0.1:1".into(), other.into()], 0);
        let is_sound = |other| check_hosts(&options(other)).is_ok();
        assert_eq!(["127.0.1.1:2", "[::1]:2", "[::ffff:127.0.0.1]:2"].map(is_sound), [true; 3]);
        assert_eq!(["192.0.2.1:2", "0.0.0.0:2", "[::]:2"].map(is_sound), [false; 3]);
        let is_sound_with = |bytes| check_hosts(&options("192.0.2.1:2").shared_key(vec![7; bytes])).is_ok();
        assert_eq!([0, 15, 16].map(is_sound_with), [false, false, true]);
    }
}
